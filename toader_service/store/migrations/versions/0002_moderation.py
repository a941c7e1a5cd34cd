"""Records of moderation that outlast any turn, and wording that waits for approval."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "setup", sa.Column("screened", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("turn", sa.Column("reposts", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("turn", sa.Column("amend", sa.String(), nullable=False, server_default=""))
    op.create_index("ix_turn_amend", "turn", ["amend"])
    op.create_table("approval", sa.Column("rule", sa.String(), primary_key=True))
    op.create_table("forgotten", sa.Column("backer", sa.String(), primary_key=True))
    op.create_table(
        "removal",
        sa.Column("rule", sa.String(), primary_key=True),
        sa.Column("backer", sa.String(), primary_key=True),
    )
    op.create_table(
        "takedown", sa.Column("turn", sa.Integer(), primary_key=True, autoincrement=False)
    )
    op.create_table(
        "waiting",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("key", sa.String(), nullable=False, unique=True),
        sa.Column("blog_name", sa.String(), nullable=False),
        sa.Column("blog_uuid", sa.String(), nullable=False),
        sa.Column("decided", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
