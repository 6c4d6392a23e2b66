"""Everything that changes a tournament. The pages, the API and the tasks all call these services.

A function that takes a tournament's id takes the lock itself (`schedule.locked`). A function that changes a
`Tournament` that it is given must be called inside that lock, unless it calls it `seen`: that is a copy read with no
lock, for a function that prepares its work from it and then takes the lock itself (`schedule.relocked`).
"""
