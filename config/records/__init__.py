"""What `dizhu replay` and `dizhu suggest` share: reading hand records, and answering each."""
