# Two web processes on the host's ports 8001 and 8002, where nginx.conf expects them, and all that they need.
# Set DIZHU_URL and POSTGRES_PASSWORD (letters and digits), then: docker compose up --build --detach
name: dizhu

x-dizhu: &dizhu
  build:
    context: ../..
    dockerfile: config/deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DIZHU_URL: ${DIZHU_URL:?the site's public address}
    # The host's nginx arrives from the gateway of the network below.
    DIZHU_TRUSTED_PROXIES: 172.30.54.1
    DATABASE_URL: postgresql://dizhu:${POSTGRES_PASSWORD:?a password for the database}@postgres/dizhu
    REDIS_URL: redis://redis/0
    # These are optional, and are passed on from your shell or from the file .env.
    DIZHU_API_ORIGINS: ${DIZHU_API_ORIGINS:-}
    DIZHU_WECHAT_OFFICIAL_ACCOUNT_ID: ${DIZHU_WECHAT_OFFICIAL_ACCOUNT_ID:-}
    DIZHU_WECHAT_OFFICIAL_ACCOUNT_SECRET: ${DIZHU_WECHAT_OFFICIAL_ACCOUNT_SECRET:-}
    DIZHU_WECHAT_WEBSITE_ID: ${DIZHU_WECHAT_WEBSITE_ID:-}
    DIZHU_WECHAT_WEBSITE_SECRET: ${DIZHU_WECHAT_WEBSITE_SECRET:-}
    DIZHU_WECHAT_MINI_PROGRAM_ID: ${DIZHU_WECHAT_MINI_PROGRAM_ID:-}
    DIZHU_WECHAT_MINI_PROGRAM_SECRET: ${DIZHU_WECHAT_MINI_PROGRAM_SECRET:-}
    DIZHU_WECHAT_APP_ID: ${DIZHU_WECHAT_APP_ID:-}
    DIZHU_WECHAT_APP_SECRET: ${DIZHU_WECHAT_APP_SECRET:-}
  volumes:
    - home:/var/lib/dizhu
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

x-web: &web
  <<: *dizhu
  ulimits:
    nofile: 65536
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    start_period: 60s

# The web processes create and upgrade the database's tables, so the others wait for one of them.
x-background: &background
  <<: *dizhu
  depends_on:
    web1:
      condition: service_healthy

services:
  web1:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]
  web2:
    <<: *web
    ports: ["127.0.0.1:8002:8000"]
  worker:
    <<: *background
    command: [dizhu, worker]
  beat:
    <<: *background
    command: [dizhu, beat]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dizhu
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, dizhu]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]  # nothing in it needs to outlive it
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.54.0/24
          gateway: 172.30.54.1

volumes:
  database:
  home:
