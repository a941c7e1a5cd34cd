"""Where a game is played, the pace of its reading, and whether a turn's prose was edited."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("setup", sa.Column("server", sa.String(), nullable=False, server_default=""))
    op.add_column("setup", sa.Column("displaced", sa.String(), nullable=False, server_default=""))
    op.add_column(
        "polling", sa.Column("paced_until", sa.Double(), nullable=False, server_default="0")
    )
    op.add_column(
        "turn", sa.Column("retold", sa.Boolean(), nullable=False, server_default=sa.false())
    )
