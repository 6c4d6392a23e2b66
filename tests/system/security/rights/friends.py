from accounts.friends import services
from tables.people.services import invite


def furnish(world):
    """Everybody has a friend, a request to answer, and one that they sent. The outsider is invited too."""
    friend, asked = world.make_user(), world.make_user()
    for person in world.people.values():
        services.ask(person, asked.pk)
        services.ask(world.others["applicant"], person.pk)
        services.ask(person, friend.pk)
        services.accept(friend, person.pk)
    invite(friend, world.people["outsider"].pk)
    world.names["friend"] = friend.pk
