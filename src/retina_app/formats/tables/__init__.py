"""Tables: text with separators, and workbooks."""
