from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_post_stored_hands")]

    operations = [migrations.RenameModel("Bookmark", "RatingCursor")]
