"""The table of figures. Each row is printed as soon as it is known."""

import math


def row(name, measured, baseline="", target=""):
    print(f"{name:<44} {measured:<38} {baseline:<38} {target}".rstrip(), flush=True)


def percentile(times, percent):
    return sorted(times)[min(len(times) * percent // 100, len(times) - 1)] if times else math.nan


def spread(times):
    if not times:
        return "none"
    p50, p99, worst = (1000 * percentile(times, percent) for percent in (50, 99, 100))
    return f"p50 {p50:.1f}, p99 {p99:.0f}, max {worst:.0f} ms"


def served(times, expected):
    """When the last of a burst was served."""
    share = f"all {expected:,}" if len(times) >= expected else f"only {len(times):,} of {expected:,}"
    return f"{share} in {max(times, default=0):.1f} s"


def listed(counts):
    return ", ".join(f"{count} {name}" for name, count in counts.most_common()) or "none"


def moves(name, run, baseline, target=""):
    """The latency of a run's moves, and what shows whether it can be believed. `baseline` is a `Run` or None."""

    def both(describe):
        return describe(run), describe(baseline) if baseline else ""

    row(f"  {name}", *both(lambda each: spread(each.latencies)), target)
    row("    made; errors", *both(lambda each: f"{each.moves / each.seconds:.0f} a second; {listed(each.errors)}"))
    row("    the client itself", *both(_client_cost))


def _client_cost(run):
    return f"{run.client_cpu / run.seconds:.2f} core, lag p99 {1000 * percentile(run.client_lags, 99):.0f} ms"
