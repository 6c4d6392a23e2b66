"""Files to take away: results for a spreadsheet, and dates for a calendar."""
