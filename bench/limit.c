// A yardstick: about the least that any CogsGuard batch step must do, in C. Agents walk, gain or lose hp and energy,
// and have their 11 x 11 windows of four bytes a cell copied out. Prints agent-steps a second.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ENV_COUNT 256
#define TEAM 10
#define SIGHT 5
#define WINDOW (2 * SIGHT + 1)
#define SIDE (88 + 2 * SIGHT)
#define TICKS 4000

struct agent { int cell, hp, energy; };
struct world { uint32_t layer[SIDE * SIDE]; uint8_t sheltered[SIDE * SIDE]; struct agent team[TEAM]; };

static struct world worlds[ENV_COUNT];
volatile uint32_t sink;

static unsigned roll(unsigned sides) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 32) * sides >> 32;
}

static void build(struct world *world) {
  for (int cell = 0; cell < SIDE * SIDE; cell++) {
    int down = abs(cell / SIDE - SIDE / 2), across = abs(cell % SIDE - SIDE / 2);
    int distance = down > across ? down : across;
    world->layer[cell] = distance >= SIDE / 2 - SIGHT || roll(20) < 3;
    world->sheltered[cell] = distance <= 10;
  }
  for (int index = 0; index < TEAM; index++) world->team[index].cell = SIDE / 2 * SIDE + SIDE / 2 - SIGHT + index;
}

static void walk(struct world *world, struct agent *agent) {
  static const int offsets[] = {0, -SIDE, SIDE, -1, 1};
  int next = agent->cell + offsets[roll(5)];
  if (!world->layer[next] && agent->energy >= 3) {
    world->layer[agent->cell] = 0;
    *agent = (struct agent){next, agent->hp, agent->energy - 3};
  }
  int safe = world->sheltered[agent->cell];
  agent->hp = safe ? 100 : agent->hp - !!agent->hp;
  agent->energy = safe || agent->energy == 20 ? 20 : agent->energy + 1;
  world->layer[agent->cell] = 2 + (agent->hp << 8) + (agent->energy << 16);
}

int main(void) {
  static uint32_t windows[ENV_COUNT * TEAM][WINDOW][WINDOW];
  for (int env = 0; env < ENV_COUNT; env++) build(worlds + env);
  clock_t start = clock();
  for (int tick = 0; tick < TICKS; tick++) {
    for (int env = 0; env < ENV_COUNT; env++) {
      struct world *world = worlds + env;
      for (int index = 0; index < TEAM; index++) walk(world, world->team + index);
      for (int index = 0; index < TEAM; index++)
        for (int row = 0; row < WINDOW; row++)
          memcpy(windows[env * TEAM + index][row], world->layer + world->team[index].cell + (row - SIGHT) * SIDE - SIGHT, 4 * WINDOW);
    }
    // A read from a place that the compiler cannot foresee, so that it keeps every copy.
    sink = windows[roll(ENV_COUNT * TEAM)][roll(WINDOW)][roll(WINDOW)];
  }
  printf("%.0f\n", (double)TICKS * ENV_COUNT * TEAM * CLOCKS_PER_SEC / (clock() - start));
}
