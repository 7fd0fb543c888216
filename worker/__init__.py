"""The Celery app. It imports `arena`; `arena` only ever starts it as a process."""
