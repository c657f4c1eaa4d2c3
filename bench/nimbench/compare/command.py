"""Reports a comparison, and gives the exit status."""
from nimbench.compare import report
from nimbench.compare.measure import Results
from nimbench.compare.verdict import SLOWER


def conclude(results: Results, as_json: bool) -> int:
    print(report.as_json(results) if as_json else report.as_text(results))
    return 1 if any(row.verdict == SLOWER for row in results.rows) else 0
