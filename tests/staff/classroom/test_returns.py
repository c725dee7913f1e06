"""What feedback.zip holds. test_sites.py has the names that the sites read."""

import io
import tarfile
import time

from records import record
from week2.classroom.grading.rows import Report
from week2.classroom.outputs.returns import as_upload
from week2.classroom.records import Grade


def test_feedback_on_a_tar_is_a_tar_with_no_trace_of_the_clock(monkeypatch):
    row = record("Ada")
    report = Report(row.student, {"count": row}, Grade(0, 10))
    data = as_upload(report, "ada_101_9001_work.tar.gz", "Well done")
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:gz") as archive:
        assert archive.extractfile("feedback.txt").read() == b"Well done"
    monkeypatch.setattr(time, "time", lambda: 86_400)
    assert as_upload(report, "ada_101_9001_work.tar.gz", "Well done") == data
