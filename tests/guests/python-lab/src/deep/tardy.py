import caffeine as cf


@cf.component
class Tardy:
    pass
