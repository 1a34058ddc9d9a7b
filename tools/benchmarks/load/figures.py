"""Reading a process, and writing down a set of times."""

import math

import psutil


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def spread(seconds):
    marks = {"median": 0.5, "99%": 0.99, "worst": 1}
    told = ", ".join(f"{name} {1000 * percentile(seconds, share):.1f} ms" for name, share in marks.items())
    return f"{told} (n={len(seconds)})"


def workers(bot):
    return psutil.Process(bot.pid).children()


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


def cpu_seconds(process):
    times = psutil.Process(process.pid).cpu_times()
    return times.user + times.system
