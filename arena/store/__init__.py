"""The database: models, connections, migrations and backups."""
