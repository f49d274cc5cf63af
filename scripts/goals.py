"""Print a measured figure beside its goal, and say whether it is met."""


def at_most(label: str, value: float, goal: float) -> bool:
    return _report(label, value, f"at most {goal:g}", value <= goal)


def at_least(label: str, value: float, goal: float) -> bool:
    return _report(label, value, f"at least {goal:g}", value >= goal)


def _report(label: str, value: float, goal: str, met: bool) -> bool:
    print(f"  {label}: {value:.2f} (goal: {goal}){'' if met else '  MISSED'}", flush=True)
    return met
