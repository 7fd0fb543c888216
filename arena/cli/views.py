"""Standings and reports as text."""

from arena.cli.output import View, emit, end_of, percent_range, table


def show_standings(leaderboard: View, as_json: bool, **extra: object) -> None:
    rows = [
        (
            row["rank"],
            f"{row['name']} v{row['version']}",
            row["owner"],
            f"{row['score']:.2f}",
            f"{row['mu']:.2f}",
            f"{row['sigma']:.2f}",
            row["games"],
            f"{row['win_rate']:.1%}" if row["games"] else "",
            percent_range(row["interval"]) if row["games"] else "",
            "-".join(map(str, dict.fromkeys((row["best_rank"], row["worst_rank"])))),
            _remarks(row),
        )
        for row in leaderboard["standings"]
    ]
    headings = (
        "#",
        "bot",
        "owner",
        "score",
        "mu",
        "sigma",
        "games",
        "won",
        "95% interval",
        "ranks",
        "",
    )
    text = table(headings, rows, "No bot is rated yet. Try `arena demo` or `arena submit BOT`.")
    if rows and leaderboard["board"]:
        system = {"trueskill": "TrueSkill", "openskill": "OpenSkill"}[leaderboard["rating_system"]]
        text = f"{leaderboard['board']['title']}: {leaderboard['games']:,} games, {system}\n{text}"
    emit(as_json, {**leaderboard, **extra}, text)


def _remarks(row: View) -> str:
    remarks = {
        "tied with next": row["tied_with_next"],
        "provisional": row["provisional"],
        f"forfeits: {row['faults']}": row["faults"],
    }
    return ", ".join(remark for remark, applies in remarks.items() if applies)


def report_text(label: str, report: View) -> str:
    passed = report["verdict"] == "ok"
    lines = [
        f"{label} qualified."
        if passed
        else f"{label} failed ({report['verdict']}): {report['problem']}"
    ]
    if report["decisions"]:
        kinds = ", ".join(
            f"{n} {kind.replace('_', ' ')}" for kind, n in sorted(report["decisions"].items())
        )
        used, earned = report["seconds_per_decision"] * 1000, report["increment"] * 1000
        lines.append(f"  decisions: {kinds}")
        lines.append(f"  time: {used:.2f} ms a decision; each one earns {earned:g} ms")
        if used > earned:
            lines.append("  warning: at this pace the bank runs out in a real match")
        lines.append(
            f"  memory: {report['peak_memory_mib']:.0f} of {report['memory_limit_mib']:.0f} MiB"
        )
    if not report["sandboxed"]:
        lines.append("  it ran without a sandbox")
    if report["output"].strip() and not passed:
        lines += ["  the end of its output:", end_of(report["output"])]
    return "\n".join(lines)


def version_text(version: View) -> str:
    label = f"{version['bot']} v{version['number']}"
    if version["state"] == "parked":
        return (
            f"{label} could not be tested because the arena failed; an organiser can `arena retry`"
        )
    if version["state"] != "done":
        return f"{label} is still waiting for a worker; see `arena bot list {version['bot']}` later"
    return report_text(label, version["report"])
