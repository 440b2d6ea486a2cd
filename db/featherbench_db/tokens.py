"""Access tokens. Only their hashes are stored."""

import hashlib
import secrets
import time
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from .models import Token


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def create_token(session: Session, owner: str, quota: int) -> str:
    secret = f"fb_{secrets.token_urlsafe(32)}"
    session.add(Token(sha256=_hash(secret), owner=owner, quota=quota, created_at=time.time()))
    return secret


def find_token(session: Session, secret: str) -> Token | None:
    token = session.get(Token, _hash(secret))
    return token if token and token.revoked_at is None else None


def list_tokens(session: Session) -> Sequence[Token]:
    return session.scalars(select(Token).order_by(Token.created_at)).all()


def revoke_tokens(session: Session, owner: str) -> int:
    live = [
        token for token in list_tokens(session) if token.owner == owner and not token.revoked_at
    ]
    for token in live:
        token.revoked_at = time.time()
    return len(live)
