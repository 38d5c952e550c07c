// The index stays an integer, so the compiler sees that neighbours read neighbours.
kernel void smooth(global const float *signal, global float *smoothed, int length, int taps) {
  int i = get_global_id(0);
  float sum = 0;
  for (int tap = 0; tap < taps; tap++) {
    int from = min(i + tap, length - 1);
    sum += signal[from];
  }
  smoothed[i] = sum / taps;
}
