"""What runs by itself: the job queue, the scheduler, workers, and a whole server."""
