from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def _list_browsers(apps: Any, schema_editor: Any) -> None:
    """So that the sessions from before can be seen and ended too."""
    database = schema_editor.connection.alias
    browser = apps.get_model("accounts", "Browser")
    users = {str(pk) for pk in apps.get_model("accounts", "User").objects.using(database).values_list("pk", flat=True)}
    sessions = apps.get_model("sessions", "Session").objects.using(database).filter(expire_date__gt=timezone.now())
    life = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    browser.objects.using(database).bulk_create(
        browser(session_id=session.pk, user_id=user_id, last_used_at=session.expire_date - life)
        for session in sessions.iterator()
        if (user_id := SessionStore().decode(session.session_data).get(SESSION_KEY)) in users
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_browsers_and_merged_guests")]

    operations = [migrations.RunPython(_list_browsers, migrations.RunPython.noop)]
