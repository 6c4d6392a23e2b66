"""What `dizhu serve`, `worker` and `beat` run."""
