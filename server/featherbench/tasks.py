"""Carries out a task. Commands and workers share this, so that both store the same."""

from collections.abc import Callable
from dataclasses import asdict

from featherbench_db.models import Json
from featherbench_db.products import Products
from featherbench_db.reports import NewReport
from featherbench_runner.errors import CheckFailed, DoesNotFit, NotForThisCore
from featherbench_runner.keys import WithKeys
from featherbench_runner.leakage import Leakage, find_leaks
from featherbench_runner.measure import Gap, Measurement, gap_at, measure, provenance_of
from featherbench_runner.subject import Candidate, Subject

from .matrix import Task

Report = Callable[[str], None]
LEAKAGE = "leakage"


def subject_of(candidate: Candidate, task: Task) -> Subject:
    if task.profile:
        candidate = WithKeys(candidate, task.profile)
    return Subject(candidate, task.toolchain(), task.max_cycles)


def _result(measurement: Measurement) -> Json:
    fits = [fit.part for fit in measurement.parts if fit.fits]
    return asdict(measurement) | {"fits": fits}


def measure_task(candidate: Candidate, task: Task, report: Report) -> Products:
    def report_stage(stage: str) -> None:
        report(f"{task.title}: {stage}")

    try:
        subject = subject_of(candidate, task)
    except (NotForThisCore, CheckFailed) as error:
        answers: list[Measurement | Gap] = [gap_at(point, error) for point in task.points()]
        provenance = {}
    else:
        answers = list(
            measure(subject, subject.operation(task.operation), task.points(), report_stage)
        )
        provenance = asdict(provenance_of(subject))
    gaps = [answer for answer in answers if isinstance(answer, Gap)]
    failure = next((gap.message for gap in gaps if gap.reason == "failed"), None)
    return Products(
        results=[_result(answer) for answer in answers if isinstance(answer, Measurement)],
        gaps=[asdict(gap) | provenance for gap in gaps],
        error=failure and f"{task.title}: {failure}",
        upload_id=task.upload_id,
    )


def leakage_subject(scheme: str, implementation: str) -> str:
    return f"{scheme}/{implementation}"


def leakage_task(candidate: Candidate, task: Task, operation: str | None) -> Products:
    """Code that is for another core, or too big for this one, has no verdict and is no failure."""
    try:
        subject = subject_of(candidate, task)
        try:
            leaks = find_leaks(subject, operation)
        except CheckFailed as failure:
            raise subject.candidate.explain(failure, subject) from failure
    except (NotForThisCore, DoesNotFit) as reason:
        return Products(output={"skipped": f"{task.title}: {reason}"})
    except CheckFailed as failure:
        return Products(error=f"{task.title}: {failure}")

    def as_report(leak: Leakage) -> NewReport:
        built = {"opt": task.opt, "compiler": task.compiler, "core_options": task.core_options}
        built |= {"profile": task.profile} if task.profile else {}
        content = asdict(leak) | built | {"source_digest": subject.program.digest}
        name = leakage_subject(task.scheme, task.implementation)
        return NewReport(LEAKAGE, name, (task.target, leak.operation, built), content)

    return Products(reports=list(map(as_report, leaks)), upload_id=task.upload_id)
