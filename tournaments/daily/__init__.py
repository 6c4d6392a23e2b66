"""The daily: the same six deals for everybody, against experts."""
