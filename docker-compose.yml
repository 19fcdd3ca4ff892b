# The server set-up. docs/running/installing.md explains it.
name: tessera

x-tessera: &tessera
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://tessera@postgres/tessera
    PGPASSWORD: ${POSTGRES_PASSWORD:?put a POSTGRES_PASSWORD of your own in .env}
    REDIS_URL: redis://redis
    TESSERA_URL: ${TESSERA_URL:-}
    TESSERA_FEATURES: ${TESSERA_FEATURES:-siglip2}
    TESSERA_MAP_TILES: ${TESSERA_MAP_TILES:-}
    TESSERA_BACKUP_DIR: ${BACKUP_FOLDER:+/backups}
  volumes:
    - data:/data
    - models:/models
    - ${BACKUP_FOLDER:-backups}:/backups
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *tessera
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["${LISTEN:-8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz?only=web')"]
      interval: 30s
      start_period: 60s

  worker:
    <<: *tessera
    command: [worker]
    healthcheck:
      test: [CMD, tessera, worker_health]
      interval: 60s
      start_period: 60s

  scheduler:
    <<: *tessera
    command: [scheduler]
    healthcheck:
      test: [CMD, tessera, migrate, --check]
      interval: 5m
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tessera
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a POSTGRES_PASSWORD of your own in .env}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tessera]
      interval: 5s

  redis:
    image: redis:8
    restart: unless-stopped
    # The database knows what is left to do, so Redis keeps nothing.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  models:
  backups:
  postgres:
