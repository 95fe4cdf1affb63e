/* An open file or pipe as a source of bytes, which shows how far the reading has come. */
#pragma once

#include "base/input.h"

/* A stretch of the progress bar, which runs from 0 to 1. */
typedef struct {
    double start, width;
} BarPart;

/* Shows the bar at `fraction` of the part. */
void show_reading(BarPart part, double fraction);

typedef struct {
    int descriptor;
    BarPart part;
    size_t bytes_read;
} OpenFile;

/* `file` must outlive the source. The caller closes the descriptor. */
ByteSource open_file_bytes(OpenFile *file);
