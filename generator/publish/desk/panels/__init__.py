"""The desk's panels. Each module has `view`, for its template in `desk/panels/`, and the commands of its buttons."""
