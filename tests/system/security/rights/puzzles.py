from tables.puzzles import library


def furnish(world):
    world.names["puzzle"] = next(iter(library.by_id()))
