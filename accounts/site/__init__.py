"""The site as a whole: the settings that an admin changes, the word filter and the audit log."""
