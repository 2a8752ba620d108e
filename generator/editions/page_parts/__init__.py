"""The parts of a page besides its text, each as one audience gets it: title, fields, record and stat blocks."""
