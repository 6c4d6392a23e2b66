"""Reading a page's forms as a browser does."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._open = [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append((attrs.get("action") or "", {}))
        elif not self.forms or "disabled" in attrs:
            return
        elif tag == "input" and "name" in attrs:
            is_box = attrs.get("type") in ("checkbox", "radio")
            if not is_box or "checked" in attrs:
                self.forms[-1][1][attrs["name"]] = attrs.get("value", "on" if is_box else "")
        elif tag in ("textarea", "select") and "name" in attrs:
            self._open = (tag, attrs["name"])
        elif tag == "option" and self._open and ("selected" in attrs or self._open[1] not in self.forms[-1][1]):
            self.forms[-1][1][self._open[1]] = attrs.get("value", "")

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.forms[-1][1][self._open[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self._open = None


def form_in(response, *, field=None, action=None):
    """What a browser would send from the first form that has this field, or whose action ends so."""
    parser = _Forms()
    parser.feed(response.text)
    return next(
        fields
        for target, fields in parser.forms
        if (field is None or field in fields) and (action is None or target.endswith(action))
    )
