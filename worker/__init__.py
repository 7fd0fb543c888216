"""The Celery worker. It imports `arena`; `arena` only ever starts it as a process."""
