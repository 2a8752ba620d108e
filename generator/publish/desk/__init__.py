"""`serve`: a live preview of both sites, with the GM's desk on the GM's pages."""
