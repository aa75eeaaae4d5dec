"""The pages and routes for GameOps. Refs may look at them all, but cannot answer in GameOps's place."""

from pi_app.games.interface import Role

STAFF = (Role.GAMEOPS, Role.REF)
