# From the repository's root: docker build --file config/deploy/Dockerfile --tag dizhu .
# BASE may be any Debian image whose `python` is 3.11 or later and has venv.
ARG BASE=python:3.11-slim

FROM $BASE AS build
COPY . /source
RUN python -m venv /opt/dizhu \
    && /opt/dizhu/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[production]"

FROM $BASE
COPY --from=build /opt/dizhu /opt/dizhu
RUN useradd --system --home-dir /var/lib/dizhu dizhu \
    && install --directory --owner dizhu --group dizhu --mode 700 /var/lib/dizhu
USER dizhu
WORKDIR /var/lib/dizhu
ENV PATH=/opt/dizhu/bin:$PATH DIZHU_HOME=/var/lib/dizhu
# In the volume, so that a new container does not compile the experts again.
ENV NUMBA_CACHE_DIR=/var/lib/dizhu/numba
VOLUME /var/lib/dizhu
EXPOSE 8000
CMD ["dizhu", "serve", "--host", "0.0.0.0"]
