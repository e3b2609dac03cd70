# An image with pegbar, Git and Git LFS, for CI jobs:  podman build -t pegbar .
# `./dev container` takes these same steps without a container engine.
FROM debian:trixie-slim AS build
COPY . /pegbar
RUN /pegbar/dev package

FROM debian:trixie-slim
COPY --from=build /pegbar/build/package/*.deb /tmp/
RUN apt-get update -qq && \
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        /tmp/pegbar_*.deb libosmesa6 fonts-dejavu-core git git-lfs ca-certificates && \
    rm -r /tmp/*.deb /var/lib/apt/lists/*
