"""From the ledger to histories, totals and ratings."""
