"""Loads each day's orders on YARN. Airflow 3; the worker needs the hadoop command."""

import json
import subprocess
from datetime import datetime, timedelta

from airflow.exceptions import AirflowFailException
from airflow.sdk import dag, task

PARTLOAD = ["hadoop", "jar", "/opt/partload/partload.jar"]
WRONG_CALL, BAD_INPUT = 2, 3


@dag(schedule="30 2 * * *", start_date=datetime(2024, 3, 1), catchup=False)
def orders():
    @task(retries=3, retry_delay=timedelta(minutes=10))
    def load(ds=None):
        """The load id makes a retry finish or skip the day's load, and never double it."""
        done = subprocess.run(
            [*PARTLOAD, "load", "--table", "sales.orders", "--partition", f"dt='{ds}',city",
             "--load-id", f"orders-{ds}", "--report", "-", f"/landing/orders/{ds}"],
            stdout=subprocess.PIPE, encoding="utf-8")
        if done.returncode in (WRONG_CALL, BAD_INPUT):
            raise AirflowFailException(f"partload exited with {done.returncode}, which no retry mends")
        done.check_returncode()
        report = json.loads(done.stdout)
        return {key: report[key] for key in ("status", "rowsWritten", "rowsRejected")}

    load()


orders()
