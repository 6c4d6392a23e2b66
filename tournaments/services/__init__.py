"""What can be done with a tournament. The pages, the API and the tasks all come here."""
