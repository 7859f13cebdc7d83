package io.sgs.rooms;

import java.util.Arrays;

/** The numbers of some of a tick's events. */
final class EventList {
  int[] numbers = new int[4];
  int size;

  void add(int number) {
    if (size == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * size);
    }
    numbers[size++] = number;
  }

  void addAll(EventList others) {
    for (int i = 0; i < others.size; i++) {
      add(others.numbers[i]);
    }
  }
}
