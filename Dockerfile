# Untested: this file has never been built. It runs the README's commands on NVIDIA's CUDA image.
#
#   docker build -t verglas . && docker run --gpus all verglas
FROM nvidia/cuda:13.0.0-devel-ubuntu24.04

# No card is visible while an image is built. Name yours, as in --build-arg CUDAARCHS=90, for a shorter build.
ARG CUDAARCHS
RUN apt-get update && apt-get install -y --no-install-recommends make
WORKDIR /verglas
COPY . .
RUN make test
CMD ["build/bin/verglas", "demo"]
