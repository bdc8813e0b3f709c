# firstreply with PostgreSQL. It needs the .env that `firstreply setup` wrote, and POSTGRES_PASSWORD in it.
services:
  firstreply:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgresql://firstreply@database/firstreply
      PGPASSWORD: ${POSTGRES_PASSWORD:?add POSTGRES_PASSWORD to .env}
      HOST: 0.0.0.0
      PORT: "8080"
    ports:
      # For your TLS proxy.
      - 127.0.0.1:8080:8080
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: firstreply
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add POSTGRES_PASSWORD to .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=firstreply]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  database:
