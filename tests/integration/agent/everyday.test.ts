import { describe, expect, it } from 'vitest';
import { holdsRows } from '../../../kernel-lib/src/evals/index.js';
import { openBookshop } from '../../support/bookshop.js';
import { useSharedData } from '../../support/shared-data.js';

const openShared = useSharedData(openBookshop);

const garage = {
  'garage/customers.csv': `customer_id,name,country,email,plan,birth_date,is_active
1,Customer A,France,a@example.com,Gold,1960-01-01,1
2,Customer B,Germany,,None,1990-05-05,1
3,Customer C,Germany,c@example.com,Gold,1980-03-03,0
4,Customer D,Spain,,Basic,1975-07-07,1
`,
  'garage/invoices.csv': `invoice_id,customer_id,shop_id,invoice_date,total
1,1,1,2025-06-01,10
2,1,1,2026-02-10,40
3,2,2,2026-02-20,25
4,3,1,2024-12-01,5
5,1,,2026-03-02,7
6,2,,2026-03-03,8
7,2,,2026-03-04,9
8,2,,2026-03-05,1
`,
  'garage/shops.csv': `shop_id,name,city,review_count,rating
1,Northside,Lyon,12,4.1
2,Harbour,Lyon,30,3.2
3,Hilltop,Bonn,2,4.9
`,
  'garage/employees.csv': `employee_id,name,shop_id,pay_grade,age
1,Nancy,1,3,50
2,Omar,1,1,30
3,Priya,2,2,41
`,
  'garage/parts.csv': `part_id,name,manufacturer,price,weight_kg,discount,date_arrived
1,Axle,Bosk,120,14,0,2026-01-05
2,Belt,Bosk,15,0.5,2,2026-02-05
3,Clutch,Valo,200,6,,2025-02-05
`,
  'garage/repairs.csv': `repair_id,shop_id,status,fee,currency
1,1,open,10,EUR
2,2,closed,30,USD
`,
};
const openGarage = (files = {}) => openShared({ files: { ...garage, ...files }, db: ['garage'] });
const named = (...letters) => letters.map((letter) => [`Customer ${letter}`]);

const KINDS = {
  'things with and without related rows': {
    answers: [
      ['How many customers have no invoices?', [[1]]],
      ['how many customers have an invoice', [[3]]],
      ['Which customers have never had an invoice?', named('D')],
      ['how many customers in Germany have at least one invoice', [[2]]],
      ['how many customers had an invoice last month', [[2]]],
      ['customers with no invoices in 2026', named('C', 'D')],
      ['customers in Germany without any invoices last month', named('C')],
      ['shops with no open repairs', [['Harbour'], ['Hilltop']]],
      ['shop names without any employee', [['Hilltop']]],
      ['how many customers have never been invoiced', [[1]]],
      ['how many customers were invoiced last month', [[2]]],
      ['how many invoices have no shop', [[4]]],
      ['how many customers had no invoices in 2026', [[2]]],
      ['how many employees of shops with no repairs', [[0]]],
    ],
    declined: [
      'cities with no repairs',
      'how many customers have no employees',
      'how many customers have every invoice',
      'how many shops excluding repairs',
      'revenue without an email',
    ],
  },
  'empty and filled columns': {
    answers: [
      ["How many customers don't have an email?", [[2]]],
      ['how many customers have an email', [[2]]],
      ['how many customers are not active', [[1]]],
      ['how many active customers', [[3]]],
    ],
    declined: [
      'how many customers have no plan',
      'how many parts have no discount',
      'how many shops with a city of Germany',
    ],
  },
  'verbs that only tie two things': {
    answers: [
      ['Which shop handled the most invoices?', [['Northside', 3]]],
      ['how many employees work at Northside', [[2]]],
      ['how many parts were not built by Bosk', [[1]]],
    ],
    declined: [
      'how many invoices were processed',
      'how many invoices were processed last month',
      'how many repairs did Northside process',
      'how many employees work for Nancy',
      'how many invoices did Northside lose',
      'which customer received the most invoices',
      'how many parts did Bosk buy',
      'which shop has the most processed invoices',
    ],
  },
  'other names for a table, a column or a value': {
    answers: [
      ['how many stores are in Lyon', [[2]]],
      ['how many French customers', [[1]]],
      ['latest arrival date', [['2026-02-05']]],
      ['how many employees are over 40 years old', [[2]]],
      ['how many employees are above age 45', [[1]]],
      ['how many customers were born before 1980', [[2]]],
      ['revenue in 2024 or 2025', [[15]]],
      ['How much have customers in Germany spent?', [[48]]],
      ['which customer spent the most', [['Customer A', 57]]],
    ],
    declined: [
      'how many French parts',
      'how many sales last month',
      'how much did we spend last month',
      'average revenue',
      'how much do shops make',
      'revenue in 2024 or 2026',
      'latest price',
    ],
  },
  'a column that only the unit names': {
    answers: [
      ['how many invoices were over $20', [[2]]],
      ['how many parts cost more than $100', [[2]]],
      ['how many parts weigh less than 10 kg', [[2]]],
      ['how many parts are over 5 kg', [[2]]],
    ],
    declined: [
      'how many invoices were over 20',
      'customers with invoices over $20',
      'how many repairs have a fee over $20',
      'how many parts are over 5 km',
      'how many employees earn more than 2',
    ],
  },
  rankings: {
    answers: [
      ['top 2 shops with the most invoices', [['Northside'], ['Harbour']]],
      ['the youngest customer', named('B')],
      ['the most recent invoice', [['2026-03-05']]],
      ['when was the first invoice', [['2024-12-01']]],
      ['the highest rated shop', [['Hilltop']]],
      ['which shop has the highest number of reviews', [['Harbour']]],
      ['name of the part whose price is the lowest', [['Belt']]],
      ['who has the highest age', [['Nancy']]],
      ['Which shop has the most employees? Give me the city.', [['Lyon']]],
    ],
    declined: ['most popular manufacturer', 'the latest invoices', 'who has the highest price'],
  },
};

describe('everyday wordings, by rule', () => {
  it.each(Object.entries(KINDS))('%s', async (_, { answers, declined }) => {
    const { ask } = await openGarage();
    for (const [question, rows] of answers) {
      const answer = await ask(question);
      const told = `${question} gave ${JSON.stringify(answer.rows)}`;
      expect.soft(answer.trust === 'compiled' && holdsRows(answer.rows, rows), told).toBe(true);
    }
    for (const question of declined) expect.soft((await ask(question)).rows, question).toEqual([]);
  });

  it('says what it made of a word, and of a missing row', async () => {
    const { ask } = await openGarage();
    expect((await ask('how many stores')).notices).toContain('Read “stores” as “shops”.');
    const { reading } = await ask('how many customers have no invoices');
    expect(JSON.stringify(reading)).toContain('Has no related invoices');
    expect((await ask('which shops have the most invoices')).notices.join()).toContain(
      'Only first place',
    );
    expect((await ask('top shops by number of invoices')).notices.join()).toContain(
      'All are shown',
    );
  });

  it('never counts the rows of a table whose own name is one of its figures', async () => {
    const { ask } = await openGarage({
      'garage/visits.csv': 'year,month,visits\n2025,1,100\n2025,2,30\n2026,1,7\n',
    });
    expect((await ask('total visits in 2025')).rows).toEqual([[130]]);
    for (const question of [
      'how many visits in 2025',
      'number of visits in 2025',
      'visits by year',
    ])
      expect((await ask(question)).rows.flat(), question).not.toContain(2);
  });

  it('asks back where a name stands for one row, and two have it', async () => {
    const { ask } = await openGarage({
      'garage/employees.csv': `${garage['garage/employees.csv']}4,Omar,2,1,45\n`,
      'garage/shifts.csv': 'shift_id,employee_id\n1,2\n2,4\n3,3\n',
    });
    expect((await ask('how many employees are older than Priya')).rows).toEqual([[2]]);
    expect((await ask('how many shifts does Priya have')).rows).toEqual([[1]]);
    for (const question of [
      'how many employees are older than Omar',
      'how many shifts does Omar have',
    ])
      expect((await ask(question)).text, question).toContain('More than one row of employees');
  });

  it('takes no group for a value of the same name', async () => {
    const { ask } = await openGarage({
      'garage/tips.csv': 'till_id,source,amount\n1,till,1\n2,till,2\n2,web,4\n',
    });
    expect((await ask('total amount by till')).rows).not.toEqual([[3]]);
  });

  it('takes no total for revenue where a status may void it', async () => {
    const { ask } = await openGarage({
      'garage/invoices.csv': 'invoice_id,status,total\n1,void,10\n2,sent,5\n',
    });
    expect((await ask('revenue')).rows).toEqual([]);
  });

  it("reads names without a warehouse's prefixes", async () => {
    const { ask } = await openGarage({
      'garage/dim_van.csv': 'v_key,v_colour,v_seats\n1,Red,2\n2,Red,4\n3,Blue,9\n',
    });
    expect((await ask('average seats of red vans')).rows).toEqual([[3]]);
  });

  it("shows a parent's column only when the words say whose it is", async () => {
    const { ask } = await openGarage({
      'garage/bays.csv': 'bay_id,bay_name\n1,North\n2,South\n',
      'garage/lifts.csv': 'lift_id,bay_id,install_year\n1,1,2019\n2,2,2020\n3,2,2022\n',
    });
    expect((await ask('names of the lifts')).rows).toEqual([]);
    expect((await ask('bay name of the lifts')).rows).toEqual([['North'], ['South'], ['South']]);
    expect((await ask('how many lifts have install year 2019 or 2020')).rows).toEqual([[2]]);
  });

  it('says that a subject is not in the data only when nothing could hold it', async () => {
    const { ask, model } = await openShared({ replies: [] });
    expect(await ask('average salary of authors')).toMatchObject({ code: 'not-in-data' });
    expect(model.requests).toEqual([]);
    for (const csv of [
      'team,income\nRed,1\n',
      'team,gehalt\nRed,1\n',
      'team,amount\nPayroll,1\n',
    ]) {
      const other = await openShared({ files: { 'data/costs.csv': csv } });
      expect((await other.ask('average salary')).code, csv).toBe('no-model');
    }
  });
});
