"""What differs between a desktop window, a web page and no display at all."""
