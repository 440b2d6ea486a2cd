# It needs Compose 2.15 or later; see docs/how-to/shared-server.md, also for Ubuntu 24.04.
# POSTGRES_PASSWORD has no default; it goes into a URL, so use letters and digits.
name: featherbench

x-featherbench: &featherbench
  # With no `image`, each service gets a tag of its own, and nothing of that name is pulled. The
  # two builds are the same, so they share their layers.
  build: .
  platform: linux/amd64
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    FEATHERBENCH_DATABASE_URL: postgresql://featherbench:${POSTGRES_PASSWORD:?choose a password}@database/featherbench
  depends_on:
    database:
      condition: service_healthy
  cap_drop: [ALL]
  # Bubblewrap needs no capability, but it makes a user namespace and mounts inside it, which
  # Docker's default profiles forbid. The server needs it too: it reads each upload's api.h.
  security_opt:
    - no-new-privileges:true
    - seccomp=unconfined
    - apparmor=unconfined
    - systempaths=unconfined
  pids_limit: 2048

services:
  database:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: featherbench
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes: [database:/var/lib/postgresql/data]
    networks: [inside]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=featherbench]
      interval: 5s
      retries: 12

  server:
    <<: *featherbench
    command: [serve, --host, 0.0.0.0, --no-worker, --verbose]
    ports: ["${FEATHERBENCH_BIND:-127.0.0.1}:${FEATHERBENCH_PORT:-8000}:8000"]
    networks: [inside, outside]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/api/health')"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *featherbench
    command: [worker, --verbose]
    networks: [inside]
    deploy:
      replicas: 2
    healthcheck:
      test: [CMD, featherbench, worker, --check]
      interval: 30s
      timeout: 20s
      start_period: 30s

volumes:
  database:

networks:
  inside:
    internal: true
  outside:
