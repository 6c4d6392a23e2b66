"""The reader's errors and notes, by code. The codes are part of the API."""

from django.utils.translation import gettext_lazy as _

ERRORS = {
    "roster_too_large": _("A roster may be at most 2 MB. Keep only the names, and try again."),
    "roster_too_long": _("A roster may have at most 5,000 rows. Split it, and import each part."),
    "no_names": _("No names were found. Put one person on each line, or head their column 姓名 or Name."),
    "not_a_roster": _("This kind of file cannot be read. Open it and save it as .xlsx or .csv, or paste the names."),
    "workbook_too_large": _("This workbook is too large. Copy the names into a new one, or paste them."),
    "damaged_workbook": _("This workbook is damaged. Open it in Excel or WPS and save it again, or paste the names."),
    "old_workbook": _("This is a Word file, or a workbook with a password. Save it as .xlsx without one."),
    "unknown_encoding": _("That encoding is not known. Choose one of: %(encodings)s."),
    "wrong_encoding": _("This file is not in %(encoding)s. Choose another encoding, or let it be detected."),
}
WEB_PAGE = _("This is a web page (HTML) or other markup. Save it as .xlsx in Excel or WPS, or paste the names.")
GARBLED = _("This file is not text in the UTF-8 or GBK encoding. Choose its encoding, or paste the names.")

NOTES = {
    "ambiguous_encoding": _("The file was read as %(encoding)s. If the names look garbled, choose another encoding."),
    "encoding_marked": _("The file itself says that it is %(encoding)s, so it was read as that."),
    "several_sheets": _("The workbook has several sheets. Only “%(title)s” was read."),
    "several_columns": _("Several columns hold names. All of them were read, one after another."),
    "several_lists": _("The numbering starts again part-way. Please check each part."),
    "rival_columns": _("Both “%(taken)s” and “%(other)s” could hold the names. “%(taken)s” was taken."),
    "guessed_column": _("No column is headed 姓名 or Name, so column %(number)d was taken. Please check it."),
    "teams_filled_down": _(
        "Where the team is empty, the one above it was taken, as for merged cells. Please check it."
    ),
    "lines_left_out": _("Left out, as no person seems to be meant: %(lines)s."),
    "no_name": _("Left out, as the name is missing: %(lines)s."),
    "repeated": _("Left out, as the same person is listed twice: %(lines)s."),
    "unfit_name": _("Left out, as the name is over 32 characters long or cannot be read: %(lines)s."),
    "several_on_a_line": _("Several names share a line, and each was taken as a person: %(lines)s."),
    "remarks": _("The words beside the name were taken as a remark: %(lines)s."),
    "same_name": _("These share a name, and count as different people. If one is a repeat, leave it out: %(lines)s."),
    "odd_name": _("These look like numbers or formulas, and were kept as text: %(lines)s."),
    "maybe_several": _("Each of these was taken as one person. If it is several, give each a line: %(lines)s."),
    "lost_character": _("A ? may be a rare character that was lost. Saving as .xlsx keeps it: %(lines)s."),
}
