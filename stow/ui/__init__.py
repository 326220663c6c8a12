"""Everything that is seen, heard or touched."""
