"""`featherbench.tasks` of release 0.1, whose tasks gave what the database keeps."""

from featherbench_db.products import Products
from featherbench_runner.checking.subject import Candidate
from featherbench_runner.planning import tasks
from featherbench_runner.planning.matrix import Task

from .jobs.measuring import leakage_unit
from .products import measured_products

leakage_task = leakage_unit


def measure_task(candidate: Candidate, task: Task, report: tasks.Report) -> Products:
    return measured_products(tasks.measure_task(candidate, task, report), task)
