"""What the suite expects: cases, rules and the files that hold them."""
