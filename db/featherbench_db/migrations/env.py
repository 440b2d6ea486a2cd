"""Alembic runs this with the connection that `schema.alembic_config` passes in."""

from alembic import context

from featherbench_db.models import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
