"""The connection to Postgres or SQLite. Everything that differs between the two stays here."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from datetime import UTC, datetime
from typing import Any

import psycopg
import sqlalchemy as sa
from pydantic_core import from_json, to_json
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from app.config import SetupError
from app.postgres import OPTIONS, prepare_if_direct_async, psycopg_options
from app.settings import Settings
from app.silence import SilenceWatch

log = logging.getLogger(__name__)


metadata = sa.MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

UNAVAILABLE = (
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.InternalError,
    sa.exc.TimeoutError,
    psycopg.OperationalError,
    psycopg.InterfaceError,
    sqlite3.OperationalError,
)
"""Errors that say the database is down or busy, not that the statement is wrong."""

RETRY_SECONDS = 0.5
# A paused process must not hold a run's row for longer than it takes to replace it.
POSTGRES_BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5s'"
SQLITE_BUSY_SECONDS = 30
SQLITE_PRAGMAS = ("PRAGMA foreign_keys = ON", "PRAGMA secure_delete = ON")


def json_text(value: Any) -> str | None:
    return None if value is None else to_json(value).decode()


class JsonText(sa.TypeDecorator[Any]):
    """JSON kept as text: unlike JSONB, it reads back exactly as it was written."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        return json_text(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else from_json(value)


class Timestamp(sa.TypeDecorator[datetime]):
    """Always in UTC, which SQLite would forget."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


def database_url(settings: Settings) -> sa.URL:
    """With the synchronous driver; psycopg serves both ways."""
    if settings.database_url:
        try:
            return sa.make_url(settings.database_url.get_secret_value()).set(drivername="postgresql+psycopg")
        except sa.exc.ArgumentError, ValueError:
            raise SetupError("Set WAYPLAN_DATABASE_URL to a URL like postgresql://user:password@host/name.") from None
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"Set WAYPLAN_DATA_DIR to a writable folder: {settings.data_dir}: {error.strerror}.") from None
    return sa.URL.create("sqlite", database=str(settings.sqlite_file))


class Database:
    """Reads run outside any transaction, which saves two round trips each."""

    def __init__(self, settings: Settings) -> None:
        self.url = database_url(settings)
        self.is_postgres = self.url.get_backend_name() == "postgresql"
        self.client_name = f"wayplan_{secrets.token_hex(6)}"
        """Names this process's sessions in Postgres, and its worker."""
        if self.is_postgres:
            self.url = self.url.update_query_dict({"application_name": self.client_name})
        self.engine = create_async_engine(
            self.url if self.is_postgres else self.url.set(drivername="sqlite+aiosqlite"),
            isolation_level="AUTOCOMMIT",
            pool_size=settings.database_pool_size,
            max_overflow=0,
            hide_parameters=True,
            # The connections that are used stay few, and their prepared statements warm.
            pool_use_lifo=True,
            connect_args=OPTIONS if self.is_postgres else {"timeout": SQLITE_BUSY_SECONDS},
        )
        self._silence = SilenceWatch(psycopg_options(self.url)) if self.is_postgres else None
        self._sqlite_writer = asyncio.Lock()
        configure = _configure_postgres if self.is_postgres else _configure_sqlite
        sa.event.listen(self.engine.sync_engine, "connect", configure)

    async def close(self) -> None:
        await self.engine.dispose()

    async def fetch(
        self, statement: sa.Executable, parameters: Mapping[str, Any] | None = None
    ) -> Sequence[sa.RowMapping]:
        """The rows of one statement that is safe to send twice."""
        async with self.engine.connect() as connection:
            return (await self._first_statement(connection, statement, parameters)).mappings().all()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with AsyncExitStack() as stack:
            if not self.is_postgres:
                # Queueing here is fairer and quicker than SQLite's own sleep-and-retry.
                await stack.enter_async_context(self._sqlite_writer)
            connection = await stack.enter_async_context(self.engine.connect())
            await self._first_statement(connection, _BEGIN[self.is_postgres])
            yield connection
            await connection.commit()

    def insert(self, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
        """An insert that offers ON CONFLICT."""
        return postgresql.insert(table) if self.is_postgres else sqlite.insert(table)

    def upsert(self, table: sa.Table) -> sa.Executable:
        insert = self.insert(table)
        names = [column.name for column in table.columns if not column.primary_key]
        return insert.on_conflict_do_update(
            index_elements=list(table.primary_key), set_={name: insert.excluded[name] for name in names}
        )

    async def _first_statement(
        self, connection: AsyncConnection, statement: sa.Executable, parameters: Mapping[str, Any] | None = None
    ) -> sa.CursorResult[Any]:
        """A pooled connection may have died since its last use. Finding out this way costs nothing when it has not."""
        with self._silence.over(connection) if self._silence else nullcontext():
            try:
                return await connection.execute(statement, parameters)
            except sa.exc.DBAPIError as error:
                if not error.connection_invalidated:
                    raise
            await connection.rollback()
            return await connection.execute(statement, parameters)


async def when_available[T](job: Callable[[], Awaitable[T]]) -> T:
    """Try the job until the database is there to do it."""
    warned = False
    while True:
        try:
            return await job()
        except UNAVAILABLE as error:
            # Postgres files a value too large for it among the errors that pass.
            if (getattr(getattr(error, "orig", error), "sqlstate", None) or "").startswith("54"):
                raise
            if not warned:
                log.warning("database.awaited", extra={"cause": type(error).__name__})
            warned = True
        await asyncio.sleep(RETRY_SECONDS)


_BEGIN = {True: sa.text(POSTGRES_BEGIN), False: sa.text("BEGIN IMMEDIATE")}


def _configure_postgres(connection: Any, _: object) -> None:
    connection.run_async(prepare_if_direct_async)


def _configure_sqlite(connection: Any, _: object) -> None:
    for pragma in SQLITE_PRAGMAS:
        connection.execute(pragma)
