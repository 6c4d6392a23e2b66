"""Downloads: the results as a spreadsheet, and the dates as a calendar."""
