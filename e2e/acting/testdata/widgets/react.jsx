import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import Select from 'react-select';

const towns = ['Bern', 'Berlin', 'Bergen', 'Lyon'].map((label) => ({ label, value: label }));

function Form() {
  const [state, setState] = useState({ name: 'Old', day: '', size: 'S', news: false, town: null, stops: [] });
  const set = (key, value) => setState((old) => ({ ...old, [key]: value }));
  useEffect(() => {
    log([state.name, state.day, state.size, state.news, state.town?.value, state.stops.map((s) => s.value)].join('|'));
  }, [state]);
  return (
    <>
      <input aria-label="Name" value={state.name} onChange={(e) => set('name', e.target.value)} />
      <input aria-label="Day" type="date" value={state.day} onChange={(e) => set('day', e.target.value)} />
      <select aria-label="Size" value={state.size} onChange={(e) => set('size', e.target.value)}>
        <option>S</option>
        <option>L</option>
      </select>
      <input aria-label="News" type="checkbox" checked={state.news} onChange={(e) => set('news', e.target.checked)} />
      <Select aria-label="Town" options={towns} value={state.town} onChange={(town) => set('town', town)} />
      <Select aria-label="Stops" isMulti options={towns} value={state.stops} onChange={(all) => set('stops', all)} />
    </>
  );
}

createRoot(document.querySelector('main')).render(<Form />);
