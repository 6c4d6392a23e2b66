"""Settings for a server whose pages keep a list of their script errors.

WebKit's driver does not show the console, and a listener added after a page has loaded would miss the first errors.
"""

from django.http import HttpResponse

from config.settings import *  # noqa: F403

MIDDLEWARE = [f"{__name__}.add_listener", *MIDDLEWARE]  # noqa: F405

# The list is in sessionStorage, so it survives going to another page.
LISTENER = """{
  sessionStorage.errors ??= "";
  const note = (...words) => { sessionStorage.errors += `${location.pathname}: ${words.join(" ")}\\n`; };
  addEventListener("error", (event) => note(event.message ?? event.target.outerHTML, event.error?.stack), true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason, reason?.stack));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective, event.blockedURI));
  console.error = note;
  // Leaving a page cuts off any poll that is on its way, and htmx logs that as an error.
  addEventListener("beforeunload", () => { console.error = () => {}; });
}"""


def add_listener(get_response):
    def middleware(request):
        if request.path == "/listener.js":
            return HttpResponse(LISTENER, content_type="text/javascript")
        response = get_response(request)
        if not response.streaming and b"<head>" in response.content:
            response.content = response.content.replace(b"<head>", b'<head><script src="/listener.js"></script>')
            response["Content-Length"] = len(response.content)
        return response

    return middleware
