"""Tables: who sits where, live play, the clock and the ledger."""
