from typing import Any

from django.db import migrations


def keep_speakers(apps: Any, editor: Any) -> None:
    """Spectators were not recorded before, but those who spoke in a private room were there."""
    database, visitor = editor.connection.alias, apps.get_model("tables", "Visitor")
    lines = apps.get_model("chat", "Line").objects.using(database).filter(table__visibility="unlisted")
    rows = [visitor(table_id=table, user_id=user) for table, user in lines.values_list("table", "author").distinct()]
    visitor.objects.using(database).bulk_create(rows, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("chat", "0001_initial"), ("tables", "0006_visitor")]

    operations = [migrations.RunPython(keep_speakers, migrations.RunPython.noop)]
