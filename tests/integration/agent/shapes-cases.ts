const shod = (test: string) =>
  `EXISTS (SELECT 1 FROM shoes s WHERE s.runner_id = r.runner_id AND ${test})`;
const entered = (test: string) =>
  `EXISTS (SELECT 1 FROM entries e JOIN races USING (race_id) WHERE e.runner_id = r.runner_id AND ${test})`;
const entries = '(SELECT count(*) FROM entries e WHERE e.runner_id = r.runner_id)';
const members = '(SELECT count(*) FROM runners r WHERE r.club_id = c.club_id)';
const [FLEET, GRIP] = [shod("brand = 'Fleet'"), shod("brand = 'Grip'")];
const FEBRUARY = "entry_date BETWEEN '2026-02-01' AND '2026-02-28'";

/** Each question with SQL for its answer, or with none if the rules must leave it alone. */
export const SHAPES = {
  units: {
    'average duration in minutes': 'SELECT avg(duration_ms) / 60000.0 FROM entries',
    'total duration by status in hours':
      'SELECT status, sum(duration_ms) / 3600000.0 FROM entries GROUP BY 1',
    'how many entries were longer than 90 minutes':
      'SELECT count(*) FROM entries WHERE duration_ms > 5400000',
    'how many races are longer than 10 km':
      'SELECT count(*) FROM races WHERE distance_miles * 1.609344 > 10',
    'title and distance of each race in km': 'SELECT title, distance_miles * 1.609344 FROM races',
    'highest climb in feet': 'SELECT max(climb) / 0.3048 FROM races',
    'how many races have a fee over $25': 'SELECT count(*) FROM races WHERE fee_cents > 2500',
    'average fee in dollars': 'SELECT avg(fee_cents) / 100.0 FROM races',
    'how many runners weigh more than 150 pounds':
      'SELECT count(*) FROM runners WHERE weight_kg > 68.04',
    'average height in inches': null,
    'average weight in km': null,
    'average weight and height in lbs': null,
    'how many runners are taller than 6 feet': null,
    'how many clubs have a budget over 1 million': null,
  },
  'things picked by a count': {
    'how many runners have more than 1 entry': `SELECT count(*) FROM runners r WHERE ${entries} > 1`,
    'how many clubs have fewer than 2 runners': `SELECT count(*) FROM clubs c WHERE ${members} < 2`,
    'how many clubs have exactly 2 runners': `SELECT count(*) FROM clubs c WHERE ${members} = 2`,
    'average age of runners with at least 2 entries': `SELECT avg(age) FROM runners r WHERE ${entries} >= 2`,
    'how many runners in Kenya have at least 2 entries': `SELECT count(*) FROM runners r WHERE country = 'Kenya' AND ${entries} >= 2`,
    'how many runners had more than 1 entry last month': 'SELECT 1',
    'how many countries have more than 1 runner': 'SELECT 3',
    'how many runners have more than 1 entry by status': null,
    'total duration of runners with more than 1 entry last month': null,
  },
  'both, but not, never': {
    'runners who have both Fleet and Grip shoes': `SELECT last_name FROM runners r WHERE ${FLEET} AND ${GRIP}`,
    'how many runners own Fleet shoes but not Grip shoes': `SELECT count(*) FROM runners r WHERE ${FLEET} AND NOT ${GRIP}`,
    'last names of runners who do not have Grip shoes': `SELECT last_name FROM runners r WHERE NOT ${GRIP}`,
    'average age of runners who do not own any Grip shoes': `SELECT avg(age) FROM runners r WHERE NOT ${GRIP}`,
    'how many runners had no entries last month': `SELECT count(*) FROM runners r WHERE NOT ${entered(FEBRUARY)}`,
    'runners with entries in both 2025 and 2026': "SELECT 'Alpha'",
    'runners who had entries in 2025 but not in 2026': "SELECT 'Beta'",
    'how many runners have entries in both Road and Trail races': 'SELECT 1',
    'which countries have runners with age above 50 and below 30': "SELECT 'France'",
    'total price of shoes of runners who have both Fleet and Grip shoes': 'SELECT 240',
    'runners who do not have Fleet and Grip shoes': null,
  },
  'averages and extremes to compare with': {
    'last names of runners older than average':
      'SELECT last_name FROM runners WHERE age > (SELECT avg(age) FROM runners)',
    'how many shoes have an above average price':
      'SELECT count(*) FROM shoes WHERE price > (SELECT avg(price) FROM shoes)',
    'how many runners in Kenya have a weight below the average weight of all runners': 'SELECT 2',
    'how many runners have a greater height than the maximum height of runners from Kenya':
      'SELECT 2',
    'races with a distance greater than that of Moor Loop': "SELECT 'Ridge Loop'",
    'how many runners in Kenya are older than average': null,
    'how many runners have an age above the average weight': null,
  },
  'parts and quotients': {
    'what percentage of entries were withdrawn': 'SELECT 200.0 / 9',
    'what share of runners are from Kenya': 'SELECT 2.0 / 7',
    'what percentage of entries were withdrawn last month': 'SELECT 25',
    'what percentage of runners in France are older than 30': 'SELECT 50',
    'what percentage of runners have no entries': 'SELECT 300.0 / 7',
    'what fraction of runners have Grip shoes': 'SELECT 2.0 / 7',
    'what percentage of runners have more than 1 shoe': 'SELECT 200.0 / 7',
    'percentage of withdrawn entries by surface':
      "SELECT surface, 100.0 * count(*) FILTER (WHERE status = 'withdrawn') / count(*) FROM entries JOIN races USING (race_id) GROUP BY 1",
    'ratio of runners to clubs': 'SELECT 1.75',
    'ratio of withdrawn entries to finished entries': 'SELECT 2.0 / 6',
    'average number of runners per club': 'SELECT 6.0 / 4',
    'average number of shoes per runner in Kenya': 'SELECT 0.5',
    'average number of runners per club by city': "VALUES ('Leeds', 2), ('Ghent', 2), ('Porto', 0)",
    'average number of entries per runner last month': null,
    'ratio of shoes to runners by brand': null,
    'what percentage of runners in Kenya have shoes': 'SELECT 50',
    'percentage of Kenya runners older than 50 in Leeds': null,
    'ratio of runners to clubs in Leeds': null,
  },
  'rows with no parent, and parents with no rows': {
    'clubs with fewer than 2 runners': "VALUES ('Striders'), ('Trotters')",
    'number of runners by brand': "VALUES ('Fleet', 3), ('Grip', 2)",
  },
  'a subject with a condition of its own': {
    'which runners in Kenya have shoes': "SELECT 'Gamma'",
    'which Kenya runners have shoes': "SELECT 'Gamma'",
    'clubs in Leeds with runners': "VALUES ('Harriers'), ('Striders')",
  },
  'verbs that say more than a key does': {
    'how many runners own Trail races': null,
    'how many clubs need runners': null,
    'how many shoes did Alpha get': null,
    'how many shoes did Alpha use': null,
    'how many entries did Harriers get': 'SELECT 6',
    'which runners want Grip shoes': null,
    'I need the number of clubs': 'SELECT 4',
  },
  places: {
    'which runner has the second highest age': "SELECT 'Delta'",
    'second highest age': 'SELECT 45',
    'which runners have the highest age': "VALUES ('Alpha'), ('Gamma')",
    'which countries have the most runners': "VALUES ('France'), ('Kenya'), ('Peru')",
    'the second longest race': "SELECT 'Moor Loop'",
    'which club has the second most runners': "SELECT 'Pacers'",
    'the oldest runner in each club':
      "VALUES ('Harriers', 'Alpha'), ('Harriers', 'Gamma'), ('Striders', 'Delta'), ('Pacers', 'Epsilon')",
    'the most expensive shoe for each brand': "VALUES ('Fleet', 100), ('Grip', 200)",
    'how many runners are in the club with the highest budget': 'SELECT 2',
    'brands of the shoes of the youngest runner': "VALUES ('Fleet'), ('Fleet')",
    'average weight of the 3 tallest runners': 'SELECT (82 + 70 + 61) / 3.0',
    'how many entries did the 2 oldest runners have': 'SELECT 4',
    'how many entries did the oldest runner have': null,
    'total fee of the 2 races with the highest speed limit': null,
  },
  deadlines: {
    'how many entries were there by September 2025': 'SELECT 4',
    'number of entries as of February 2026': 'SELECT 8',
    'number of entries by the end of 2025': 'SELECT 4',
    'number of entries by September 2025 by status': "VALUES ('finished', 3), ('withdrawn', 1)",
    'number of entries to September 2025': null,
  },
  'lists and alternatives': {
    'last names of runners and names of their clubs':
      'SELECT last_name, name FROM runners JOIN clubs USING (club_id)',
    'list the runners and their ages': 'SELECT first_name, last_name, age FROM runners',
    'first and last names of runners from Peru':
      "SELECT first_name, last_name FROM runners WHERE country = 'Peru'",
    'what are the names of the runners older than 50':
      'SELECT first_name, last_name FROM runners WHERE age > 50',
    'how many runners are from Peru or older than 50':
      "SELECT count(*) FROM runners WHERE country = 'Peru' OR age > 50",
    'how many runners have an age over 20 and under 50': 'SELECT 3',
    "races with the word 'loop' in their title": "VALUES ('Moor Loop'), ('Ridge Loop')",
    'how many runners in Leeds are from Peru or older than 50': null,
  },
  'other words for a column': {
    'zip codes of runners from France': "VALUES ('A1'), ('B2')",
    'average speed limit': 'SELECT avg(v_max) FROM races',
    'which club has the most coaches': "SELECT 'Pacers'",
    'how many coaches are there in Leeds': 'SELECT 6',
    'start and end cities of Canal Dash': "SELECT 'Arles', 'Nimes'",
    'how many entries did they have': null,
  },
};
