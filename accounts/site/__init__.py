"""What every app needs: errors, limits, paging, the language, the admin's settings and the audit log."""
