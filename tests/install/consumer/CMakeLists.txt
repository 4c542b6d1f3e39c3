# A project outside Verglas, which finds an installed copy and links two curves at once.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(verglas 0.1 REQUIRED)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE verglas::verglas)
